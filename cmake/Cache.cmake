# The folder for sources, toolchains and built libraries, which all of a user's checkouts share.
if(DEFINED ENV{TROUPE_CACHE})
  set(TROUPE_CACHE $ENV{TROUPE_CACHE})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(TROUPE_CACHE $ENV{XDG_CACHE_HOME}/troupe)
else()
  set(TROUPE_CACHE $ENV{HOME}/.cache/troupe)
endif()
