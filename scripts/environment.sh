# Sourced by ./run and ./check: `prepare [EXTRAS]` leaves a working environment in $venv,
# with its programs in $bin. It is made on first use, and made again when the requirements change
# or the checkout moves.

venv="$root/.venv"

find_python() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python py; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Called Shot needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python" >&2
    exit 1
}

find_programs() {
    bin="$venv/bin"
    if [ -d "$venv/Scripts" ]; then # Windows
        bin="$venv/Scripts"
    fi
}

advise_on() {
    case $1 in
    *"No space left"* | *"not enough space"*)
        echo "The disk is full. Free some space, then run this again." ;;
    *"connection broken"* | *"timed out"* | *ConnectionError* | *SSLError* | *"HTTP error"*)
        echo "Check the network, then run this again." ;;
    *)
        echo "pip's reason is above. If a package is missing or does not build, delete $venv" \
            "and name another Python: PYTHON=/path/to/python" ;;
    esac
}

prepare() {
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    stamp="$venv/installed${1:+-$1}"
    find_programs
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up ${venv##*/}; this happens once and takes a minute or so." >&2
    if [ ! -x "$bin/python" ] || [ "$(cat "$venv/home" 2>/dev/null)" != "$root" ]; then
        find_python
        "$python" -m venv --clear "$venv" >&2 || {
            echo "Python could not make an environment. On Debian or Ubuntu: apt install python3-venv" >&2
            exit 1
        }
        echo "$root" >"$venv/home"
        find_programs
    fi
    # Only pip's warnings tell a network that is down from a package that does not exist.
    said=$(cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${1:+[$1]}" 2>&1 </dev/null) || {
        printf '%s\n' "$said" "The packages could not be installed. $(advise_on "$said")" >&2
        exit 1
    }
    echo "$wanted" | tee "$stamp" >"$venv/installed"
}
