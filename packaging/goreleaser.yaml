# `make release` runs this through scripts/release.sh, which sets the version and the commit.
version: 2
project_name: playoff
dist: bin/release

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - &build
    id: linux
    goos: [linux]
    goarch: [amd64, arm64]
    main: ./functions/playoff
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags:
      - -s -w
      - -X playoff/functions/internal/admin/version.release={{ .Version }}
      - -X playoff/functions/internal/admin/version.commit={{ .Env.COMMIT }}
  - <<: *build
    id: others
    goos: [darwin, windows]

archives:
  - &archive
    id: linux
    ids: [linux]
    name_template: "playoff_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    files: [README.md, docs, {src: packaging/playoff.service, strip_parent: true}]
  - <<: *archive
    id: others
    ids: [others]
    format_overrides: [{goos: windows, formats: [zip]}]
    files: [README.md, docs]

checksum:
  name_template: checksums.txt

release:
  disable: true
