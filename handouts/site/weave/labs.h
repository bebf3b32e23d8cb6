/* What a handout takes from its lab's folder: the task list, the contract and the hints. */
#ifndef WEAVE_LABS_H
#define WEAVE_LABS_H

void put_lab_table(void);
void put_task_table(void);
void put_rules(void);
void put_task(const char *file);
void put_challenges(void);
void put_remaining_tasks(void);

#endif
