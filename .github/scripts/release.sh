#!/usr/bin/env bash
# Publishes each tarball of `npm run pack` whose version npm does not have yet, and tags it.
set -euo pipefail

# Trusted publishing takes a package only if it names the repository that publishes it.
repository="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
for folder in engine scenarios packages/* apps/*; do
  (cd "$folder" &&
    npm pkg set repository.type=git repository.url="$repository" repository.directory="$folder")
done

npm run pack
for tarball in dist/*.tgz; do
  package=$(tar -xOf "$tarball" package/package.json | jq -r '"\(.name)@\(.version)"')
  npm view "$package" version >/dev/null 2>&1 || npm publish "./$tarball" --access public
done
npm run changeset -- tag
