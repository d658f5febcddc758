#!/bin/sh
# Installs the agent programs into DIR and tests `git claw setup` and `git claw mcp` against them.
# Usage: test/agents/run.sh DIR [go test flags]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: run.sh DIR [go test flags]}/npm"
CLAW_TEST_AGENTS=$(cd "$1" && pwd)
shift

PATH=$CLAW_TEST_AGENTS/node/bin:$PATH
if ! node -e 'process.exit(parseInt(process.versions.node) < 24 ? 1 : 0)' 2>/dev/null; then
	micromamba create -y -q -p "$CLAW_TEST_AGENTS/node" -c conda-forge nodejs=24
fi
if ! cmp -s "$here/package.json" "$CLAW_TEST_AGENTS/npm/installed.json"; then
	cp "$here/package.json" "$CLAW_TEST_AGENTS/npm/"
	(cd "$CLAW_TEST_AGENTS/npm" && npm install --no-audit --no-fund && cp package.json installed.json)
fi

export CLAW_TEST_AGENTS PATH
cd "$here"
# The programs need only loopback. Where the system allows, they get nothing else.
offline='unshare -rn sh -c "ip link set lo up && exec \"\$@\"" sh'
printf '#!/bin/sh\nexec %s "$@"\n' "$offline" >"$CLAW_TEST_AGENTS/offline"
chmod +x "$CLAW_TEST_AGENTS/offline"
if "$CLAW_TEST_AGENTS/offline" true 2>/dev/null; then
	go build -o /dev/null ../../cmd/git-claw
	set -- -exec "$CLAW_TEST_AGENTS/offline" "$@"
fi
exec go test -tags agents -count=1 -timeout 40m "$@" .
