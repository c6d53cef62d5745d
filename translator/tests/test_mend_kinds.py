"""What each kind of mend computes, on the host and in the simulator."""

import os
import shlex
import shutil
import signal
import struct
import subprocess

import pytest
import toolchain
from simulator import Device, Program

MENDS = toolchain.ROOT / "testdata" / "mends"
GAIN = 8
ON_DEVICE = [11, 4, 0x8F, 11, 13, 8, 17, 24, 48, 16, -1, 8, 10, 48, 0]
ON_HOST = "1f 1ff 2\n4 5 13\n8 2\n1 6\n"


class Port:
    def __init__(self, folder, release, cache):
        self.folder, self.release = folder, release
        compiler = toolchain.hip_compiler(release=release)
        given = [word for word in compiler if not word.startswith(("-x", "hip", "--offload"))]
        self.environment = os.environ | {"HIPCXX": shlex.join(given), "CUPORT_CACHE": str(cache)}
        self.compiler = [*compiler, "-w", *shlex.split(self.cuport("cflags", "--hip"))]

    def cuport(self, *arguments):
        command = [toolchain.cuport(), *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def assembly(self, name):
        command = [*self.compiler, "-O3", "--cuda-device-only", "-S", self.folder / name, "-o-"]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def simulate(assembly, count):
    device = Device(Program(assembly))
    given = device.memory.allocate(struct.pack("<i", GAIN))
    out = device.memory.allocate(bytes(4 * count))
    device.launch("results", (1, 1, 1), struct.pack("<QQ", given, out))
    return list(struct.unpack(f"<{count}i", device.memory.read(out, 4 * count)))


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module", params=toolchain.RELEASES)
def port(request, tmp_path_factory, cache):
    made = Port(tmp_path_factory.mktemp("port"), request.param, cache)
    made.cuport("port", "--mend", MENDS, "-o", made.folder)
    return made


def test_device_code_computes_what_it_did(port):
    assembly = port.assembly("kinds.cu")
    assert simulate(assembly, len(ON_DEVICE)) == ON_DEVICE
    assert ".amdhsa_kernel _Z8launchedILi7EEvPj" in assembly


def test_libraries_compute_what_they_did(port):
    assert simulate(port.assembly("libraries.cu"), 3) == [72, 8, 16]


def test_host_code_computes_what_it_did(port, tmp_path):
    compiled, program = tmp_path / "kinds.o", tmp_path / "program"
    host = [*port.compiler, "--cuda-host-only", "-ffunction-sections", "-c"]
    subprocess.run([*host, port.folder / "kinds.cu", "-o", compiled], check=True)
    # HIP's own functions alone may be missing, and none of them is called.
    wanted = subprocess.run(["nm", "-uj", compiled], capture_output=True, text=True).stdout.split()
    absent = [name for name in wanted if "hip" in name and "egister" not in name]
    link = [f"-Wl,--defsym={name}=absent" for name in absent]
    stubs = ["-x", "c", MENDS / "registration.c"]
    subprocess.run([toolchain.program("g++"), compiled, *stubs, *link, "-o", program], check=True)
    assert subprocess.run([program], capture_output=True, text=True, check=True).stdout == ON_HOST
    # As with nvcc, the host stops if it does call a device function.
    assert subprocess.run([program, "x"], capture_output=True).returncode == -signal.SIGILL


def test_porting_again_changes_nothing(port, tmp_path):
    again = shutil.copytree(port.folder, tmp_path / "again")
    assert port.cuport("port", "--diff", again) == ""


def test_nvcc_takes_a_neutral_port_and_computes_the_same(tmp_path, cache):
    port = Port(tmp_path, toolchain.RELEASE, cache)
    port.cuport("port", "--mend", "--target", "neutral", MENDS, "-o", tmp_path)
    assert simulate(port.assembly("kinds.cu"), len(ON_DEVICE)) == ON_DEVICE
    nvcc = [toolchain.nvcc(), "-w", "--expt-relaxed-constexpr"]
    subprocess.run([*nvcc, tmp_path / "kinds.cu", "-o", tmp_path / "program"], check=True)
    assert subprocess.run([tmp_path / "program"], capture_output=True, text=True).stdout == ON_HOST
