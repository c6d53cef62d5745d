AC_INIT([app], [1])
AC_PROG_CC
AC_PATH_PROG([NVCC], [nvcc])
AC_CHECK_HEADER([cuda_runtime.h], [], [AC_MSG_ERROR([no header])])
AC_CHECK_LIB([cudart], [cudaMalloc], [], [AC_MSG_ERROR([no library])])
AC_CHECK_LIB([cudart], [cudaNoSuchFunction], [AC_MSG_ERROR([anything links])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
