// Linked with each mutant, so that one that loops ends by itself, however busy the machine is.
#include <sys/resource.h>

__attribute__((constructor)) static void limit(void) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){2, 2});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 22, 1 << 22});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}
