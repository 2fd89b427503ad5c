/* Names that other compilers know unasked. Each is supplied only after the compiler has missed it, as then a macro is
   defined for it. So none can clash with a name of the program's own. */

/* Other standard libraries include these headers from within others. */
#if NEEDS_printf || NEEDS_scanf || NEEDS_FILE || NEEDS_fopen || NEEDS_getchar || NEEDS_EOF
#include <stdio.h>
#endif
#if NEEDS_abs || NEEDS_atoi || NEEDS_exit || NEEDS_malloc || NEEDS_rand || NEEDS_srand || NEEDS_system
#include <stdlib.h>
#endif
#if NEEDS_memcpy || NEEDS_memset || NEEDS_strcat || NEEDS_strchr || NEEDS_strcmp || NEEDS_strcpy || NEEDS_strlen \
    || NEEDS_strncmp || NEEDS_strncpy || NEEDS_strstr || NEEDS_strtok
#include <string.h>
#endif
#if NEEDS_isalpha || NEEDS_isdigit || NEEDS_isspace || NEEDS_tolower || NEEDS_toupper
#include <ctype.h>
#endif
#if NEEDS_ceil || NEEDS_fabs || NEEDS_floor || NEEDS_pow || NEEDS_round || NEEDS_sqrt || NEEDS_INFINITY
#include <math.h>
#endif
#if NEEDS_INT_MAX || NEEDS_INT_MIN || NEEDS_UINT_MAX || NEEDS_LONG_MAX || NEEDS_LLONG_MAX || NEEDS_CHAR_BIT
#include <limits.h>
#endif
#if NEEDS_int8_t || NEEDS_int16_t || NEEDS_int32_t || NEEDS_int64_t || NEEDS_uint8_t || NEEDS_uint16_t \
    || NEEDS_uint32_t || NEEDS_uint64_t || NEEDS_SIZE_MAX
#include <stdint.h>
#endif
#if NEEDS_time || NEEDS_clock
#include <time.h>
#endif
#if NEEDS_assert
#include <assert.h>
#endif
#if NEEDS_setlocale || NEEDS_LC_ALL
#include <locale.h>
#endif

#ifdef __cplusplus
#if NEEDS_all_of || NEEDS_any_of || NEEDS_count || NEEDS_count_if || NEEDS_find || NEEDS_find_if || NEEDS_for_each \
    || NEEDS_max_element || NEEDS_min_element || NEEDS_remove_if || NEEDS_replace || NEEDS_reverse || NEEDS_sort \
    || NEEDS_transform
#include <algorithm>
#endif
#if NEEDS_array
#include <array>
#endif
#if NEEDS_chrono
#include <chrono>
#endif
#if NEEDS_deque
#include <deque>
#endif
#if NEEDS_ifstream || NEEDS_ofstream || NEEDS_fstream
#include <fstream>
#endif
#if NEEDS_function
#include <functional>
#endif
#if NEEDS_setw || NEEDS_setfill
#include <iomanip>
#endif
#if NEEDS_cin || NEEDS_cout || NEEDS_cerr
#include <iostream>
#endif
#if NEEDS_numeric_limits
#include <limits>
#endif
#if NEEDS_list
#include <list>
#endif
#if NEEDS_map
#include <map>
#endif
#if NEEDS_make_shared || NEEDS_make_unique || NEEDS_shared_ptr || NEEDS_unique_ptr
#include <memory>
#endif
#if NEEDS_accumulate || NEEDS_iota
#include <numeric>
#endif
#if NEEDS_optional || NEEDS_nullopt
#include <optional>
#endif
#if NEEDS_queue || NEEDS_priority_queue
#include <queue>
#endif
#if NEEDS_set
#include <set>
#endif
#if NEEDS_istringstream || NEEDS_ostringstream || NEEDS_stringstream
#include <sstream>
#endif
#if NEEDS_stack
#include <stack>
#endif
#if NEEDS_invalid_argument || NEEDS_out_of_range || NEEDS_runtime_error
#include <stdexcept>
#endif
#if NEEDS_string
#include <string>
#endif
#if NEEDS_tie || NEEDS_tuple
#include <tuple>
#endif
#if NEEDS_unordered_map
#include <unordered_map>
#endif
#if NEEDS_unordered_set
#include <unordered_set>
#endif
#if NEEDS_vector
#include <vector>
#endif
#if NEEDS_fabsf || NEEDS_floorf || NEEDS_powf || NEEDS_sqrtf
#include <math.h>
namespace std { using ::fabsf; using ::floorf; using ::powf; using ::sqrtf; }
#endif

#else
/* These are keywords since C23. */
#if NEEDS_bool || NEEDS_true || NEEDS_false
#include <stdbool.h>
#endif
#if NEEDS_nullptr
#define nullptr ((void *)0)
#endif
#if NEEDS_constexpr
#define constexpr const
#endif
/* Microsoft's <stdlib.h> has these. */
#if NEEDS_min
#define min(one, other) ((one) < (other) ? (one) : (other))
#endif
#if NEEDS_max
#define max(one, other) ((one) > (other) ? (one) : (other))
#endif
#endif

#if NEEDS_errno_t || NEEDS_fopen_s || NEEDS_freopen_s || NEEDS_scanf_s || NEEDS_fscanf_s || NEEDS_sscanf_s \
    || NEEDS_printf_s || NEEDS_fprintf_s || NEEDS_sprintf_s || NEEDS_gets_s || NEEDS_strcpy_s || NEEDS_strncpy_s \
    || NEEDS_strcat_s || NEEDS_strtok_s || NEEDS_memcpy_s || NEEDS__countof
#include "secure.h"
#endif
#if NEEDS___int64
#define __int64 long long
#endif
#if NEEDS___int32
#define __int32 int
#endif
#if NEEDS___min || NEEDS___max
#define __min(one, other) ((one) < (other) ? (one) : (other))
#define __max(one, other) ((one) > (other) ? (one) : (other))
#endif
#if NEEDS__flushall || NEEDS_flushall
#include <stdio.h>
#define _flushall() fflush(0)
#define flushall _flushall
#endif
#if NEEDS__strdup
#include <string.h>
#define _strdup strdup
#endif
#if NEEDS__stricmp || NEEDS_stricmp || NEEDS__strcmpi || NEEDS_strcmpi
#include <strings.h>
#define _stricmp strcasecmp
#define stricmp strcasecmp
#define _strcmpi strcasecmp
#define strcmpi strcasecmp
#endif
#if NEEDS_itoa || NEEDS__itoa || NEEDS__itoa_s
#include "console.h"
STAND_IN char *itoa(int number, char *to, int base) {
    unsigned rest = number < 0 && base == 10 ? -(unsigned)number : (unsigned)number, higher = rest;
    char *end = to;
    if (number < 0 && base == 10) *end++ = '-';
    do end++; while (higher /= base);
    *end = 0;
    do *--end = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base]; while (rest /= base);
    return to;
}
#define _itoa itoa
STAND_IN int _itoa_s(int number, char *to, size_t size, int base) { return size && itoa(number, to, base) ? 0 : 1; }
#ifdef __cplusplus
template <size_t size> int _itoa_s(int number, char (&to)[size], int base) { return _itoa_s(number, to, size, base); }
#endif
#endif
#if NEEDS_strlwr || NEEDS__strlwr || NEEDS_strupr || NEEDS__strupr || NEEDS__strlwr_s || NEEDS__strupr_s
#include <ctype.h>
#include "console.h"
STAND_IN char *stand_in_change_case(char *text, int (*change)(int)) {
    char *at;
    for (at = text; *at; at++) *at = (char)change((unsigned char)*at);
    return text;
}
#define strlwr(text) stand_in_change_case(text, tolower)
#define strupr(text) stand_in_change_case(text, toupper)
#define _strlwr strlwr
#define _strupr strupr
#define _strlwr_s(text, ...) (strlwr(text), 0)
#define _strupr_s(text, ...) (strupr(text), 0)
#endif
#if NEEDS_gets
#include "secure.h"
#define gets(to) gets_s(to, 4096)
#endif
#if NEEDS_localtime_s || NEEDS_gmtime_s || NEEDS_ctime_s || NEEDS_asctime_s
#include <time.h>
#define localtime_s(to, from) (localtime_r(from, to) ? 0 : 1)
#define gmtime_s(to, from) (gmtime_r(from, to) ? 0 : 1)
#define ctime_s(to, size, from) (ctime_r(from, to) ? 0 : 1)
#define asctime_s(to, size, from) (asctime_r(from, to) ? 0 : 1)
#endif
#if NEEDS__setmode || NEEDS__O_U16TEXT || NEEDS__O_U8TEXT
#include <locale.h>
/* The mode is set so that wide characters can be written, which here takes a locale. */
#define _setmode(file, mode) (setlocale(LC_CTYPE, "") ? 0 : -1)
#endif

/* The C library of macOS. */
#if NEEDS_fpurge
#include <stdio_ext.h>
#define fpurge(file) (__fpurge(file), 0)
#endif
#if NEEDS_strlcpy || NEEDS_strlcat
#include <string.h>
#include "console.h"
STAND_IN size_t stand_in_append(char *to, size_t used, const char *from, size_t size) {
    return used + (size_t)snprintf(to + used, size > used ? size - used : 0, "%s", from);
}
#define strlcpy(to, from, size) stand_in_append(to, 0, from, size)
#define strlcat(to, from, size) stand_in_append(to, strlen(to), from, size)
#endif

/* These come with <windows.h>, but a program that does without them may have its own. */
#if NEEDS_byte
typedef unsigned char byte;
#endif
#if NEEDS_boolean
typedef unsigned char boolean;
#endif

/* Borland's console. */
#if NEEDS_clrscr
#include "console.h"
#define clrscr() stand_in_clear()
#endif
#if NEEDS_gotoxy
#include "console.h"
#define gotoxy(column, row) stand_in_move_to((column) - 1, (row) - 1)
#endif
#if NEEDS_textcolor || NEEDS_textbackground
#include "console.h"
#define textcolor(colour) stand_in_colour(30, colour)
#define textbackground(colour) stand_in_colour(40, colour)
#define cprintf printf
#endif
#if NEEDS_delay
#define delay(milliseconds) ((void)0)
#endif

/* MinGW lets a C program call these without their headers. */
#if NEEDS_getch || NEEDS__getch
#include "conio.h"
#endif
#if NEEDS_Sleep || NEEDS__sleep
#define Sleep(milliseconds) ((void)0)
#define _sleep Sleep
#endif
