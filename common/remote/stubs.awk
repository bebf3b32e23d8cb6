# usage: awk -v side=caller|callee -v names='NAME...' -f stubs.awk PROTOTYPES
# Writes the C that carries the named functions' calls over the wire; see wire.h. PROTOTYPES is what
# `gcc -aux-info` makes, with lines such as:  /* file.h:12:NC */ extern int f (float *, size_t);

BEGIN {
    for (count = split(names, list); count > 0; count--)
        wanted[list[count]]
    print "#include \"remote/api.h\"\n#include \"remote/wire.h\"\n"
    print "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\""
}

function is_typed_pointer(type) {
    return type ~ /\*/ && type !~ /^(const )?void \*[a-z_ ]*$/
}

function caller(    i, values) {
    for (i = 1; i <= count; i++)
        values = values ", " (is_typed_pointer(types[i]) ? "LENT(a" i ", " (types[i] ~ /^const/) ")" : "a" i)
    return result " " name "(" parameters ") {\n    " arguments " m = {0" values "};\n" \
        "    " (result == "void" ? "char" : result) " r;\n" \
        "    call_remote(\"" name "\", &m, sizeof m, &r, sizeof r);\n" \
        (result == "void" ? "" : "    return r;\n") "}"
}

function callee(    i, values, way) {
    for (i = 1; i <= count; i++) {
        way = types[i] == "const char *" ? "BORROWED_TEXT" : is_typed_pointer(types[i]) ? "BORROWED" : ""
        values = values (i > 1 ? ", " : "") way "(m->a" i ")"
    }
    table = table "    {\"" name "\", serve_" name "},\n"
    return "static void serve_" name "(const void *in, void *out) {\n    const " arguments " *m = in;\n" \
        "    (void)m, (void)out;\n    " (result == "void" ? "" : result " r = ") name "(" values ");\n" \
        (result == "void" ? "" : "    memcpy(out, &r, sizeof r);\n") "}"
}

# A lab's headers hold its types.
$2 ~ /^labs\/.*\.h:/ {
    header = $2
    sub(/:.*/, "", header)
    if (!(header in included))
        print "#include \"" header "\""
    included[header]
}

match($0, /[A-Za-z_0-9]+ \(.*\);$/) {
    name = substr($0, RSTART, index(substr($0, RSTART), " ") - 1)
    if (!(name in wanted))
        next
    delete wanted[name]
    list_text = substr($0, RSTART + length(name) + 2, RLENGTH - length(name) - 4)
    result = substr($0, 1, RSTART - 1)
    sub(/.*\*\/ (extern )?(volatile )?/, "", result)
    sub(/ $/, "", result)
    count = list_text == "void" ? 0 : split(list_text, types, ", ")
    parameters = count ? "" : "void"
    arguments = "struct __attribute__((packed)) { char none;"
    for (i = 1; i <= count; i++) {
        parameters = parameters (i > 1 ? ", " : "") types[i] " a" i
        arguments = arguments " " types[i] " a" i ";"
    }
    arguments = arguments " }"
    code = code "\n" result " " name "(" parameters ");\n" (side == "caller" ? caller() : callee()) "\n"
}

END {
    print code
    if (side == "callee")
        print "const Served SERVED[] = {\n" table "    {0}};"
}
