# Sourced by the scripts beside it.

# install PROGRAM PACKAGE...
install() {
    command -v "$1" >/dev/null && return
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}"
}

# install_node_modules FOLDER
install_node_modules() {
    # Debian's package is too old to install here.
    node -e 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)' ||
        { echo "Node.js 26 or later is required on the PATH" >&2 && return 1; }
    npm ls --prefix "$1" --silent >/dev/null ||
        npm install --prefix "$1" --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
}

# build_fsm [CARGO_OPTION...]: builds the command and names it in FSM, unless the caller has.
build_fsm() {
    [ -z "${FSM:-}" ] || return 0
    cargo build -p fsm-cli --bins "$@"
    FSM=$(realpath "${CARGO_TARGET_DIR:-target}/debug/fsm")
    export FSM
}

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# The crates that are published, as a JSON list of cargo's descriptions.
published() {
    install jq jq >&2
    cargo metadata --no-deps --format-version 1 | jq '[.packages[] | select(.publish != [])]'
}
