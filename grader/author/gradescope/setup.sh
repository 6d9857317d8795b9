#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. The course stays in source/, which gets closed.
set -euo pipefail
umask 022
root=${AUTOGRADER:-/autograder}
home=$root/gradewell

# Not the first python3 on the path: scripts may run as `nobody`, who cannot enter /root.
python=/usr/bin/python3
if ! "$python" -I -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y python3 python3-venv libseccomp2
fi
if ! "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  "$python" -I -m venv "$home/uv"
  "$home/uv/bin/pip" install --quiet uv
  "$home/uv/bin/uv" python install --install-dir "$home/python" 3.12
  python=$(echo "$home"/python/cpython-3.12.*/bin/python3)
fi

"$python" -I -m venv "$home/venv"
python=$home/venv/bin/python
"$python" -I -m pip install --quiet --requirement "$root/source/requirements.txt"
libraries=$("$python" -I -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -R "$root/source/grader" "$libraries"
chmod -R a+rX "$libraries/grader"
"$python" -I -m compileall -q "$libraries/grader"

# A course that does not load should fail the build, not each student's submission.
"$python" -I -m grader list --course "$root/source/course" >/dev/null
