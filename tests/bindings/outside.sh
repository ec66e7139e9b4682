# What the checks of both packages share: an empty folder outside the checkout, and the READMEs.
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT
cd "$game"

# block LANGUAGE FILE prints the first block of code in that language.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" "$2"; }

# prints_as_promised README COMMAND... fails unless the command prints the README's block of text.
prints_as_promised() {
  local printed
  printed=$(timeout 120 "${@:2}")
  diff <(block text "$1") - <<<"$printed"
}
