# Sourced by the other scripts: finds Rust, installs missing system packages, and picks one build folder.

PROJECT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"

# Outside the checkout, so that every clone shares one build.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/fishtail/target}"

PLAY_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers
  libx11-6 libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6)
TEST_PACKAGES=(xvfb xdotool imagemagick)

if [ -f "$HOME/.cargo/env" ]; then
  . "$HOME/.cargo/env"
fi
cargo_minor="$(cargo --version 2>/dev/null | cut -d. -f2)" || true
if [ "${cargo_minor:-0}" -lt 95 ]; then
  echo "Fishtail needs Rust 1.95 or later. Install it from https://rustup.rs and run this again." >&2
  exit 1
fi

need_packages() {
  [ "$(uname -s)" = Linux ] || return 0
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "Fishtail needs your distribution's equivalents of these Debian packages: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ "$(dpkg-query -W -f '${Status}' "$package" 2>/dev/null)" == *"ok installed"* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing the system packages that are missing: ${missing[*]}" >&2
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || { echo "That takes root. As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
