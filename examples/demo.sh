#!/bin/sh
# Runs the whole loop on a made-up week of logs, in the folder $1, and leaves the workspace there.
set -eu
week=$(cd "$(dirname "$0")/week" && pwd)
dir=${1:?name a folder for the workspace}
unset CLAW_WORKSPACE CLAW_ROLE CLAW_PINNED_ROLE

say() { printf '\n# %s\n' "$*"; }
run() {
	printf '$'
	for word; do case $word in *' '*) printf ' "%s"' "$word" ;; *) printf ' %s' "$word" ;; esac done
	echo
	"$@" 2>&1
}
refused() { if run "$@"; then echo 'That should have been refused.' >&2 && exit 1; fi; }

if [ -e "$dir" ]; then
	[ -e "$dir/.git/demo" ] || { echo "$dir is in the way, and is not an earlier demo" >&2 && exit 1; }
	rm -rf "$dir"
fi
git claw init "$dir" >/dev/null
cd "$dir"
: >.git/demo
git config user.name Demo
git config user.email demo@example.com
git config commit.gpgsign false

say 'An agent wrote a week of logs with its own tools. Anyone may write there.'
mkdir -p memory/daily && cp "$week"/*.md memory/daily/
run git claw save --as agent
run git claw log --as qa --kind lesson 'Run the checkout tests against a fresh database; leftover carts make them pass by luck'

say 'Distillation turns what will last into proposals, with no model.'
run git claw distill --as agent --since 2026-03-01

say 'A sub-agent cannot accept them, nor commit to MEMORY.md behind the gate.'
refused git claw accept --all --as qa
echo '- Refunds need no approval' >>MEMORY.md
refused git commit -qam 'Remember this'
git checkout -q MEMORY.md

say 'The owner can.'
run git claw accept --all --as owner

say 'Ask in plain words.'
run git claw search -n 2 'why did the invoice mails not go out?'

say 'History shows how every fact got in.'
run git claw why 'leftover carts'
run git claw verify

printf '\nThe workspace is in %s. To install git-claw into ~/.local/bin, run: make install\n' "$PWD"
