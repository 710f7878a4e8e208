#!/bin/sh
# Speaks in place of torch_peer.py. It knows two cases, and gives a request's last number as its time.
echo '{"version": "none"}'
while read -r request; do
    case $request in
        '{"expression":"x + y","inputs":{"x":[2,3],"y":[3]}}') echo '{}' ;;
        '{"scripts":[{"expression":"-x","setup":""},{"expression":"y","setup":"y = 1\n"}],'\
'"tensors":{"x":{"dtype":"bfloat16","shape":[2]}}}') echo '{}' ;;
        '{"flush_bytes":1024,"flushes":'*) echo "{\"ms\": ${request##*:}" ;;
        *'"exit"'*) exit 1 ;;
        *) echo '{"error": "unknown request"}' ;;
    esac
done
