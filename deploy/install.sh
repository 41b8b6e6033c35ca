#!/usr/bin/env bash
# Sets up a school on HTTPS, on Debian 12 or later. Run from a newer release, it upgrades the school.
set -euo pipefail
cd "$(dirname "$0")"
umask 022

domain=${1:-}
if [[ $# != 1 || ! $domain =~ ^[[:alnum:]][[:alnum:].-]*$ ]]; then
    echo "Give the school's domain name alone, as in: sudo bash deploy/install.sh school.example.org" >&2
    exit 2
fi
if [[ $(id -u) != 0 ]]; then
    echo "Run this as root, or with sudo." >&2
    exit 1
fi

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ca-certificates caddy curl python3-venv
id dealer-trainer &>/dev/null || useradd --system --home-dir /var/lib/dealer-trainer --shell /usr/sbin/nologin dealer-trainer

# Everything is fetched before the school is stopped, so that a failed download leaves it running.
wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
/usr/bin/python3 -m venv --clear "$wheels/tools"
"$wheels/tools/bin/pip" wheel -q --wheel-dir "$wheels" ..
install -m 644 dealer-trainer.service /etc/systemd/system/
systemctl daemon-reload
systemctl stop dealer-trainer
/usr/bin/python3 -m venv --clear /opt/dealer-trainer
/opt/dealer-trainer/bin/pip install -q --no-index "$wheels"/*.whl
install -m 755 dealer-trainer /usr/local/sbin/
systemctl enable --now dealer-trainer

# One that already names the school may have been edited. Any other is kept beside ours.
if ! grep -qsFx "$domain {" /etc/caddy/Caddyfile; then
    sed "s/^school.example.org /$domain /" Caddyfile >"$wheels/Caddyfile"
    install -m 644 --backup=numbered "$wheels/Caddyfile" /etc/caddy/Caddyfile
fi
systemctl enable caddy
systemctl reload-or-restart caddy

echo "Waiting for the school to start. After an upgrade, a large one takes minutes."
if ! curl -fs -o /dev/null --retry 300 --retry-delay 1 --retry-connrefused http://127.0.0.1:8000/health ||
    ! systemctl is-active -q dealer-trainer; then
    echo "The school has not started. For the cause, run: journalctl -u dealer-trainer -n 20" >&2
    exit 1
fi
echo "The school is at https://$domain/"
/usr/local/sbin/dealer-trainer invite "https://$domain"
