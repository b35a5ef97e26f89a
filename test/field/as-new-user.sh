#!/usr/bin/env bash
# Run by root. Runs the field suite as a user who is made for it and then removed. Arguments go to the suite.
# Root's checkout and toolchains may be closed to that user, who therefore gets a copy of the one and fetches the other.
set -euo pipefail
cd "$(dirname "$0")/../.."

user=rondo-field-$$
home=/home/$user
useradd --create-home --home-dir "$home" --shell /bin/bash "$user"
trap 'rm -rf "$home"; userdel "$user"' EXIT

mkdir "$home/rondo"
{
  git -c safe.directory="$PWD" ls-files -z --cached --others --exclude-standard
  printf '%s\0' .toolchain/field
} | tar --create --null --files-from=- --ignore-failed-read | tar --extract --directory="$home/rondo"
install -D "$(command -v micromamba)" "$home/.local/bin/micromamba"
chown -R "$user:" "$home"

# Certificates and proxies stay. What leads into the caller's home folder does not.
for name in $(compgen -e); do
  if [[ $name != HOME && $name != PATH && ${!name} == "$HOME"/* ]]; then unset "$name"; fi
done
cd "$home/rondo"
setpriv --reuid="$user" --regid="$user" --clear-groups \
  env HOME="$home" USER="$user" LOGNAME="$user" PATH="$home/node/bin:$home/.local/bin:/usr/local/bin:/usr/bin:/bin" \
  bash -ec 'micromamba create --yes --quiet --prefix ~/node --override-channels --channel conda-forge "nodejs>=22.19,<23"
    npm run field -- "$@"' - "$@"
