version: 2
project_name: git-claw
before:
  hooks: [make extras]
builds:
  - main: ./cmd/git-claw
    binary: bin/git-claw
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
# An archive is laid out as a prefix: `tar -xf ARCHIVE -C ~/.local` installs it.
archives:
  - format_overrides: [{ goos: windows, formats: [zip] }]
    files:
      - { src: bin/share, dst: share }
      - { src: docs, dst: share/doc/git-claw/docs }
      - { src: "{README.md,CHANGELOG.md,LICENSE}", dst: share/doc/git-claw, strip_parent: true }
      - { src: internal/secret/LICENSE.gitleaks, dst: share/doc/git-claw, strip_parent: true }
changelog:
  disable: true
release:
  disable: true
