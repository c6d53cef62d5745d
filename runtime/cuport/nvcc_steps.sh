#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Runs a command of the HIP compiler's that still holds nvcc's -lib, -dlink or -odir, or that has
# a C file under a C++ standard:
#   bash nvcc_steps.sh hipcc FLAGS -dlink a.o b.o -o link.o
set -eo pipefail

step=link folder='' output='' command=() standard=() sources=() objects=()
while (($#)); do
  case $1 in
  -lib | --lib) step=archive ;;
  -dlink | --device-link) step=device-link ;;
  -odir | --output-directory) folder=$2/ && shift ;;
  -odir=* | --output-directory=*) folder=${1#*=}/ ;;
  -o) output=$2 && shift ;;
  -x) [ "$2" = none ] || command+=("$1" "$2") && shift ;;
  -include | -MF | -MT | -Xlinker) command+=("$1" "$2") && shift ;;
  -c) [ $step != link ] || step=compile ;;
  -M | -MM) command+=("$1") && step=dependencies ;;
  -std=*++*) standard=("$1") ;;
  -*) command+=("$1") ;;
  *.cu | *.hip | *.c | *.cc | *.cpp | *.cxx) sources+=("$1") ;;
  *.o | *.obj | *.a) objects+=("$1") ;;
  *) command+=("$1") ;;
  esac
  shift
done

object_of() {
  local name=${1##*/}
  printf %s "${name%.*}.o"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for index in "${!sources[@]}"; do
  source=${sources[index]}
  object=$(object_of "$source")
  case $source in
  *.c) input=("$source") ;;
  *.cu) input=("${standard[@]}" -x hip "$source") ;;
  *) input=("${standard[@]}" "$source") ;;
  esac
  case $step in
  compile) "${command[@]}" -c "${input[@]}" -o "${output:-$folder$object}" ;;
  dependencies) "${command[@]}" "${input[@]}" -MT "$folder$object" ${output:+-o "$output"} ;;
  *)
    "${command[@]}" -c "${input[@]}" -o "$scratch/$index-$object"
    objects+=("$scratch/$index-$object")
    ;;
  esac
done

# clang gives linked device code only as the last member of an archive. Its symbols are made weak,
# since a final link by the HIP compiler defines them again. Without any, the object is empty.
link_device_code() {
  if grep -qE '__CLANG_OFFLOAD_BUNDLE__hip-|\.llvm\.offloading' /dev/null "${objects[@]}"; then
    "${command[@]}" --hip-link -fgpu-rdc --emit-static-lib -o "$scratch/all.a" -x none "${objects[@]}"
    ar p "$scratch/all.a" "$(ar t "$scratch/all.a" | tail -n 1)" >"$scratch/linked.o"
    objcopy --weaken "$scratch/linked.o" "$1"
  else
    as /dev/null --noexecstack -o "$1"
  fi
}

case $step in
archive) ar crs "${output:-${folder}a.a}" "${objects[@]}" ;;
device-link) link_device_code "${output:-${folder}a_dlink.o}" ;;
link) "${command[0]}" "${objects[@]}" "${command[@]:1}" -o "${output:-${folder}a.out}" ;;
esac
