"""Names the CUDA libraries that a program uses, by the toolkit headers that its own files reach."""

import os
import re
from pathlib import Path

from corpus.builds import Outcome

INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)', re.M)

LIBRARY_BY_PREFIX = {
    "cub/": "CUB",
    "cublas": "cuBLAS",
    "cuComplex": "cuComplex",
    "cuda/": "libcu++",
    "cuda_bf16": "bf16",
    "cuda_fp16": "fp16",
    "cuda_fp8": "fp8",
    "cuda_gl_interop": "OpenGL interop",
    "cuda_profiler_api": "profiler",
    "cudnn": "cuDNN",
    "cufft": "cuFFT",
    "curand": "cuRAND",
    "cusolver": "cuSOLVER",
    "cusparse": "cuSPARSE",
    "nccl": "NCCL",
    "npp": "NPP",
    "nvjpeg": "nvJPEG",
    "nvml": "NVML",
    "nvrtc": "NVRTC",
    "nvToolsExt": "NVTX",
    "nvtx3/": "NVTX",
    "thrust/": "Thrust",
}


def used(root: Path, outcome: Outcome) -> list[str]:
    """What one toolkit header includes of another (Thrust of CUB, say) does not count."""
    own = outcome.own_files
    outside = outcome.read - own
    included = {os.fsdecode(h) for name in own for h in INCLUDE.findall((root / name).read_bytes())}
    return sorted(
        {
            library
            for header in included
            for prefix, library in LIBRARY_BY_PREFIX.items()
            if header.startswith(prefix) and any(path.endswith("/" + header) for path in outside)
        }
    )
