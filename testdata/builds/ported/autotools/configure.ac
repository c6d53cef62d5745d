AC_INIT([app], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
dnl Without nvcc or cudart the program would be built for the CPU alone.
AC_PATH_PROG([NVCC], [nvcc], [no], [$PATH:/usr/local/cuda/bin])
NVCCFLAGS="-arch=sm_70 -Xcompiler -Wall"
AC_SUBST([NVCCFLAGS])
AC_CHECK_HEADERS([cuda_runtime.h])
AC_CHECK_LIB([cudart], [cudaMalloc])
AC_SEARCH_LIBS([cufftPlan1d], [cufft])
AM_CONDITIONAL([GPU], [test "$NVCC" != no -a "$ac_cv_lib_cudart_cudaMalloc" = yes])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
