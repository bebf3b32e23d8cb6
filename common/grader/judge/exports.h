/* The two report files: Gradescope's results.json, and JUnit XML with a case for each task. */
#ifndef JUDGE_EXPORTS_H
#define JUDGE_EXPORTS_H

#include "judge.h"

void write_reports(const Choices *choices, const json_t *verdicts, const char *folder);

#endif
