#!/usr/bin/env bash
# Installs tooldef as users do, in a scratch folder, and checks a file with each install.
# The git install takes the last commit. The .vsix goes into code-server where CODE_SERVER is set, and else into `code`.
set -euo pipefail
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Code, a glob and a literal address each load a bundle of their own, and so do a scenario's schema and the sandbox.
mkdir "$scratch/tools"
cp -r examples/talqing examples/tooldef.json "$scratch/tools"
echo '{ "kind": "http", "config": { "method": "GET", "url": "http://127.0.0.1/{{userdate.id}}" } }' >"$scratch/tools/a.tool.json"

try() {
  local name=$1 status=0
  shift
  "$@" check "$scratch/tools" >"$scratch/output" || status=$?
  [ "$status" = 1 ]
  grep -q 'error unknown-root' "$scratch/output"
  grep -q 'warning unreachable-url' "$scratch/output"
  "$@" test "$scratch/tools" >/dev/null
  "$@" preview "$scratch/tools/talqing/split-bill.tool.json" --set args.total=90 --set args.guests=4 >"$scratch/run"
  grep -q 'That is 22.50 euros each' "$scratch/run"
  echo "ok   $name: $(tail -n 1 "$scratch/output")"
}

install_with_npm() {
  local folder=$scratch/$1
  npm install --silent --no-audit --no-fund --prefix "$folder" "$2"
  [ "$(ls "$folder/node_modules")" = tooldef ]
  [ -f "$folder/node_modules/tooldef/dist/schemas/tool.schema.json" ]
  try "$1" "$folder/node_modules/.bin/tooldef"
}

npm pack --silent --pack-destination "$scratch" >/dev/null
install_with_npm tarball "$scratch"/tooldef-*.tgz
install_with_npm git "git+file://$repository"

npm run --silent package >/dev/null
[ "$(wc -c <tooldef.vsix)" -lt 1500000 ]
if [ -n "${CODE_SERVER:-}" ]; then
  editor=("$CODE_SERVER/bin/node" "$CODE_SERVER/share/code-server/out/node/entry.js")
else
  editor=(code)
fi
XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch EXTENSIONS_GALLERY='{}' \
  "${editor[@]}" --user-data-dir "$scratch/profile" --extensions-dir "$scratch/extensions" --install-extension "$repository/tooldef.vsix" >/dev/null
try "vsix of $(wc -c <tooldef.vsix) bytes" node "$scratch"/extensions/tooldef.tooldef-*/dist/tooldef.js
