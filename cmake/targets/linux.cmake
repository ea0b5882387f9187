# Any Linux: everything is linked statically but glibc, which is compiled against version 2.28.
include(${CMAKE_CURRENT_LIST_DIR}/../Cache.cmake)
set(TROUPE_TARGET linux)
set(CMAKE_C_COMPILER gcc)
set(CMAKE_CXX_COMPILER g++)

# SDL takes the headers of X11, Wayland and the sound servers from this machine, and loads those
# libraries as it runs. Its checks link to them, and they need a newer glibc than the sysroot's.
set(sysroot ${TROUPE_CACHE}/tools/sysroot-2.28/x86_64-conda-linux-gnu/sysroot)
set(CMAKE_C_FLAGS_INIT "--sysroot=${sysroot} -B${sysroot}/usr/lib64 -idirafter /usr/include \
-idirafter /usr/include/x86_64-linux-gnu")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${sysroot}/usr/lib64 -L${sysroot}/lib64 -Wl,--allow-shlib-undefined")
set(CMAKE_LIBRARY_PATH /usr/lib/x86_64-linux-gnu)
