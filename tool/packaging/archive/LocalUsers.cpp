//===- LocalUsers.cpp - Keep the system's C library out of the program ----===//
// With HOME unset, LLVM looks the user up. If nsswitch.conf names a service such as sss or ldap, a
// static glibc loads that module, and with it a second glibc of another version, which can crash.
// So only /etc/passwd is read; a user who is not in it and has no HOME goes without a cache.
//===----------------------------------------------------------------------===//

#include <nss.h>

[[gnu::constructor]] static void readOnlyLocalUsers() { __nss_configure_lookup("passwd", "files"); }
