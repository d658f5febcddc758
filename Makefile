PREFIX ?= $(HOME)/.local
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)

.PHONY: build demo extras install test bench

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.release=$(VERSION)' -o bin/ ./cmd/git-claw

demo: build
	@PATH="$(CURDIR)/bin:$$PATH" sh examples/demo.sh demo

# The manual page and the completion scripts, laid out as under a prefix.
extras: build
	mkdir -p bin/share/man/man1 bin/share/bash-completion/completions bin/share/zsh/site-functions bin/share/fish/vendor_completions.d
	bin/git-claw manual --man >bin/share/man/man1/git-claw.1
	bin/git-claw completion bash >bin/share/bash-completion/completions/git-claw
	bin/git-claw completion zsh >bin/share/zsh/site-functions/_git-claw
	bin/git-claw completion fish >bin/share/fish/vendor_completions.d/git-claw.fish

install: extras
	mkdir -p "$(PREFIX)/bin"
	install bin/git-claw "$(PREFIX)/bin/"
	cp -R bin/share "$(PREFIX)/"
	@command -v git-claw >/dev/null || echo 'Now put $(PREFIX)/bin on your PATH.'

test:
	go test ./...

bench:
	go run ./bench/speed
