# shellcheck shell=bash
# Downloads release archives from their makers, for machines without micromamba.

# platform SEPARATOR prints Go's name for this machine, such as linux_amd64.
platform() {
  local os arch
  os=$(uname -s | tr '[:upper:]' '[:lower:]')
  case $(uname -m) in
    x86_64 | amd64) arch=amd64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) arch=$(uname -m) ;;
  esac
  echo "$os$1$arch"
}

get() {
  curl --fail --silent --show-error --location --retry 3 --proto '=https' "$@"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d' ' -f1
}

# ShellCheck's releases have no list of checksums.
shellcheck_sums() {
  cat <<EOT
8c3be12b05d5c177a04c29e3c78ce89ac86f1595681cab149b65b97c4e227198  shellcheck-v0.11.0.linux.x86_64.tar.xz
12b331c1d2db6b9eb13cfca64306b1b157a86eb69db83023e261eaa7e7c14588  shellcheck-v0.11.0.linux.aarch64.tar.xz
3c89db4edcab7cf1c27bff178882e0f6f27f7afdf54e859fa041fca10febe4c6  shellcheck-v0.11.0.darwin.x86_64.tar.xz
56affdd8de5527894dca6dc3d7e0a99a873b0f004d7aabc30ae407d3f48b0a79  shellcheck-v0.11.0.darwin.aarch64.tar.xz
EOT
}

# download NAME VERSION PREFIX verifies a release and lays it out as its conda package is.
download() {
  local name=$1 version=$2 prefix=$3
  local command=$name target=$prefix/bin machine base asset sums='' want
  machine=$(platform _)
  case $name in
    terraform | terraform-provider-*)
      base=https://releases.hashicorp.com/$name/$version
      asset=${name}_${version}_$machine.zip sums=${name}_${version}_SHA256SUMS
      [[ $name == terraform ]] || target=$prefix/plugins/registry.terraform.io/hashicorp/${name#terraform-provider-}/$version/$machine
      ;;
    opentofu)
      base=https://github.com/opentofu/opentofu/releases/download/v$version
      command=tofu asset=tofu_${version}_$machine.zip sums=tofu_${version}_SHA256SUMS
      ;;
    terragrunt)
      base=https://github.com/gruntwork-io/terragrunt/releases/download/v$version
      asset=terragrunt_$machine sums=SHA256SUMS
      ;;
    golangci-lint)
      base=https://github.com/golangci/golangci-lint/releases/download/v$version
      asset=$name-$version-$(platform -).tar.gz sums=$name-$version-checksums.txt
      ;;
    actionlint)
      base=https://github.com/rhysd/actionlint/releases/download/v$version
      asset=${name}_${version}_$machine.tar.gz sums=${name}_${version}_checksums.txt
      ;;
    goreleaser)
      base=https://github.com/goreleaser/goreleaser/releases/download/v$version
      machine=$(uname -s)_${machine#*_}
      asset=${name}_${machine/amd64/x86_64}.tar.gz sums=checksums.txt
      ;;
    shellcheck)
      base=https://github.com/koalaman/shellcheck/releases/download/v$version
      machine=$(platform . | sed 's/amd64/x86_64/; s/arm64/aarch64/')
      asset=$name-v$version.$machine.tar.xz
      ;;
  esac

  local work=$prefix/download
  mkdir -p "$work/files" "$target"
  get --output "$work/$asset" "$base/$asset"
  want=$(if [[ $sums ]]; then get "$base/$sums"; else shellcheck_sums; fi | awk -v asset="$asset" '$2 == asset { print $1 }')
  if [[ $(sha256 "$work/$asset") != "$want" ]]; then
    echo "$base/$asset does not match its published checksum" >&2
    return 1
  fi
  case $asset in
    *.zip) unzip -q "$work/$asset" -d "$work/files" ;;
    *.tar.*) tar -xf "$work/$asset" -C "$work/files" ;;
    *) mv "$work/$asset" "$work/files/$command" ;;
  esac
  find "$work/files" -type f \( -name "$command" -o -name "${command}_v*" \) -exec chmod 755 {} \; -exec mv {} "$target" \;
  rm -rf "$work"
}
