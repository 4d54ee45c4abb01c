# Shared by ./run and the scripts in .ci. Source it with $root set to the checkout.

environments=${PALATRACE_ENVIRONMENTS:-$root/.env}

# install_environment NAME FILE: makes $environments/NAME from FILE, unless it was made from the same text.
install_environment() {
  local prefix=$environments/$1 file=$2 manager
  cmp -s "$file" "$prefix/installed.yml" && return
  manager=$(command -v micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
  if [ -z "$manager" ]; then
    echo "Palatrace needs micromamba, mamba or conda: install one of them, then run this again." >&2
    exit 1
  fi
  echo "Installing the packages of ${file#"$root"/} into $prefix" >&2
  rm -rf "$prefix"
  "$manager" env create --yes --quiet --prefix "$prefix" --file "$file" >&2
  cp "$file" "$prefix/installed.yml"
}

# use_clang: installs Clang, and sets clang_options to those that give it the standard library that GCC builds with.
use_clang() {
  install_environment lint "$root/packaging/environment-lint.yml"
  local gcc=$environments/main/bin/g++
  clang_options=("--gcc-install-dir=$(dirname "$("$gcc" -print-libgcc-file-name)")"
    "-isystem$environments/main/include" "--sysroot=$("$gcc" -print-sysroot)")
}

# install_system_packages NAME...: installs those that are missing, through apt.
install_system_packages() {
  local missing=() name as_root=()
  command -v apt-get >/dev/null || return 0
  for name in "$@"; do
    dpkg-query -W -f '${Status}' "$name" 2>/dev/null | grep -q 'ok installed' || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2
}
