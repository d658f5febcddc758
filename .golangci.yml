version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nolintlint, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      # Cue lists and tests hold words of five languages.
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
