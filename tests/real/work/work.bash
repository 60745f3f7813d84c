#!/bin/bash
# Pipelines, traps, jobs, limits, and programs that cannot be run.
trap 'echo trapped' USR1
kill -USR1 $$
seq 20000 | sort -r | gzip | gunzip | head -1
diff <(seq 3) <(seq 4)
coproc cat
echo echoed >&"${COPROC[1]}"
read -r line <&"${COPROC[0]}"
echo "$line"
for signal in TERM KILL; do
    sleep 600 &
    kill -"$signal" $!
    wait $!
    echo $?
done
(ulimit -v 100000 -n 20 -s 1024 && bash -c 'ulimit -v -n -s; exec seq 2')
printf 'echo no interpreter line\n' >plain
printf '#!/nowhere\n' >broken
chmod +x plain broken
for program in ./plain ./broken ./missing /; do
    "$program"
    echo $?
done
timeout 0.1 sleep 600
echo $?
