/* Linked into the static programs. A static glibc would load the modules that the machine's
 * nsswitch.conf names, which were built for another glibc and can crash it. This keeps it to the
 * two sources that it has had built in since 2.34. */

#include <nss.h>

#if !__GLIBC_PREREQ(2, 34)
#error "Static programs need glibc 2.34 or later on the machine that builds them."
#endif

__attribute__((constructor)) static void use_built_in_lookups(void) {
    __nss_configure_lookup("hosts", "files dns");
    __nss_configure_lookup("services", "files");
    __nss_configure_lookup("passwd", "files");
    __nss_configure_lookup("group", "files");
}
