/* Debian's luaconf.h includes this, for a search path that Troupe does not use. */
#define DEB_HOST_MULTIARCH ""
