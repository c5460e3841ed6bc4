# shellcheck shell=bash
# Release 1, taken from git, for the checks that compare the working tree with it. Source tools.sh first.

release_commit=b41825f

# Sets target, the build folder; release_dir, the release's own folder inside it; and release_source.
unpack_release() {
  mkdir -p "${CARGO_TARGET_DIR:-target}"
  target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
  release_dir=$target/release-$release_commit
  release_source=$release_dir/source
  [ ! -d "$release_source" ] || return 0
  git cat-file -e "$release_commit^{commit}" 2>/dev/null ||
    die "This check needs commit $release_commit in the git history. In a shallow clone, run: git fetch --unshallow"
  rm -rf "$release_source.partial"
  mkdir -p "$release_source.partial"
  git archive "$release_commit" | tar -x -C "$release_source.partial"
  mv "$release_source.partial" "$release_source"
}

# release_cargo ARGUMENT...: runs cargo on the release, with its results in release_dir.
#
# It shares the working tree's compiled dependencies. Cargo names what it compiles after the workspace wrapper too,
# so a wrapper that does nothing keeps the release's own crates apart from ours, which have the same names.
# Sharing needs the same profile, so the settings that the release's Cargo.toml lacks are given here.
release_cargo() {
  (cd "$release_source" &&
    SQLX_OFFLINE=true CARGO_INCREMENTAL=0 RUSTC_WORKSPACE_WRAPPER=$(command -v env) CARGO_BUILD_BUILD_DIR=$target \
      CARGO_TARGET_DIR=$release_dir cargo --config profile.dev.package.sha2.opt-level=2 \
      --config profile.release.codegen-units=1 "$@")
}
