# The simulation's sin, pow and their like, from musl. See maths/math.h.
find_source(source musl 1.2.3)
set(header ${CMAKE_CURRENT_LIST_DIR}/maths/math.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} functions REGEX "^#define [a-z0-9]+\\(")
list(TRANSFORM functions REPLACE "^#define ([a-z0-9]+).*" "\\1")

set(helpers __cos __cosdf __sin __sindf __tan __tandf __expo2 __expo2f __rem_pio2 __rem_pio2f
    __rem_pio2_large __math_divzero __math_divzerof __math_invalid __math_invalidf __math_oflow
    __math_oflowf __math_uflow __math_uflowf __math_xflow __math_xflowf remquo remquof scalbn)
set(tables exp_data exp2f_data log_data logf_data log2_data log2f_data pow_data)
set(files ${functions} ${helpers} ${tables} powf_data)
list(TRANSFORM files REPLACE ".+" "${source}/src/math/\\0.c")
add_simulation_library(maths ${files})

# musl's private names are the system library's too, so they get a prefix.
list(TRANSFORM tables PREPEND __)
set(renames ${helpers} ${tables} __pow_log_data __powf_log2_data __sinl __cosl __tanl)
list(TRANSFORM renames REPLACE ".+" "#define \\0 troupe_\\0")
list(JOIN renames "\n" renames)
set(generated ${PROJECT_BINARY_DIR}/maths)
file(CONFIGURE OUTPUT ${generated}/prelude.h CONTENT "#include <math.h>
#define hidden
#define weak_alias(name, alias)
${renames}
double remquo(double, double, int *), scalbn(double, int);
float remquof(float, float, int *);
")
# Windows lacks these two, and the functions that we compile use nothing from them.
file(CONFIGURE OUTPUT ${generated}/endian.h CONTENT "")
file(CONFIGURE OUTPUT ${generated}/features.h CONTENT "")

target_compile_options(maths PRIVATE "SHELL:-include ${generated}/prelude.h" -idirafter${generated}
                       -iquote${source}/src/internal -iquote${source}/arch/generic)
target_include_directories(maths SYSTEM PUBLIC ${CMAKE_CURRENT_LIST_DIR}/maths)
target_link_libraries(maths PUBLIC m)
add_notice("musl 1.2.3" ${source}/COPYRIGHT)
