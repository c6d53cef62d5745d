"""An extension with nvcc's flags, which hipcc refuses, and a test of CUDA_HOME."""

from setuptools import setup
from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CppExtension, CUDAExtension

flags = {"nvcc": ["-O3", "--use_fast_math", "--ptxas-options=-v", "-gencode", "arch=compute_80,code=sm_80"]}
more = [
    '-U__CUDA_NO_HALF_OPERATORS__',
    '--expt-relaxed-constexpr',  # for std::array
    '-Xcompiler', '-Wall',
]
more.append("-gencode")
more.append("arch=compute_90,code=sm_90")
more.append("-lineinfo")
flags["nvcc"] += more
if CUDA_HOME:
    module = CUDAExtension("ops", ["ops.cu"], extra_compile_args=flags, libraries=["cublas"])
else:
    module = CppExtension("ops", ["cpu.cpp"])
setup(name="ops", ext_modules=[module], cmdclass={"build_ext": BuildExtension})
