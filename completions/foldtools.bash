# Written by 'make completions', from each tool's --help.
# shellcheck shell=bash
_foldtools() {
	local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
	local options='' values='' takes=operand

	# Bash makes a word of the equals sign in --option=value.
	if [ "$current" = = ]; then
		current=''
	elif [ "$previous" = = ]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	case ${1##*/} in
	bpftrace2folded)
		options='-e --event --addresses --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -u --unit -o --output -q --quiet -h --help --version'
		case $previous in
		-e | --event) takes=word ;;
		--addresses) takes=word values='keep drop' ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-o | --output) takes=path ;;
		esac
		;;
	cpuprof2folded)
		options='-w --weight --max-gap --lines --hot-lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-w | --weight) takes=word values='time deltas samples' ;;
		--max-gap) takes=word ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	dtrace2folded)
		options='--addresses --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -u --unit -o --output -q --quiet -h --help --version'
		case $previous in
		--addresses) takes=word values='keep drop' ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldagg)
		options='-t --total -n --top -F --format --leaf --callers --callees -b --bucket --buckets -g --by -u --unit -d --diff --swap --no-diff --base -H --header --strict -X --converter-option --app -o --output -q --quiet -h --help --version'
		case $previous in
		-n | --top) takes=word ;;
		-F | --format) takes=word values='folded table json' ;;
		--leaf) takes=word ;;
		--callers) takes=word ;;
		--callees) takes=word ;;
		-b | --bucket) takes=word ;;
		--buckets) takes=path ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		--base) takes=path ;;
		-X | --converter-option) takes=word ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	folddiff)
		options='-n --normalize -s --strip-hex -p --pair -v --verbose --swap --sorted -g --by --strict -S --buffer-size -T --temporary-directory --no-header -H --header -X --converter-option --app -o --output -q --quiet -h --help --version'
		case $previous in
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		-S | --buffer-size) takes=word ;;
		-T | --temporary-directory) takes=path ;;
		-X | --converter-option) takes=word ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	folded2gecko)
		options='--mark-js --split --title -u --unit -d --diff --swap --no-diff --strict -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		--mark-js) takes=word ;;
		--title) takes=word ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	folded2pprof)
		options='--type -u --unit -d --diff --swap --no-diff --strict -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		--type) takes=word ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	folded2speedscope)
		options='--split --title -u --unit -d --diff --swap --no-diff --strict -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		--title) takes=word ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	folded2svg)
		options='--title --order --inverted --width --min-width --no-script -g --by -u --unit --base --threshold --alpha --exact --ignore -d --diff --swap --no-diff --strict -X --converter-option --app -o --output -q --quiet -h --help --version'
		case $previous in
		--title) takes=word ;;
		--order) takes=word values='name weight' ;;
		--width) takes=word ;;
		--min-width) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		--base) takes=path ;;
		--threshold) takes=word ;;
		--alpha) takes=word ;;
		--ignore) takes=word ;;
		-X | --converter-option) takes=word ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldfilter)
		options='--focus --ignore --show-from --prune-from --hide --show --no-recursion --fold-cycles --depth --leaf-first --min --prefix --scale -d --diff --swap --strict -S --buffer-size -T --temporary-directory --no-header -H --header -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		--focus) takes=word ;;
		--ignore) takes=word ;;
		--show-from) takes=word ;;
		--prune-from) takes=word ;;
		--hide) takes=word ;;
		--show) takes=word ;;
		--depth) takes=word ;;
		--min) takes=word ;;
		--prefix) takes=word ;;
		--scale) takes=word ;;
		-S | --buffer-size) takes=word ;;
		-T | --temporary-directory) takes=path ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldgate)
		options='--fail-inconclusive -F --format --threshold --alpha --exact --ignore -g --by -u --unit --no-diff --strict -X --converter-option --app -o --output -q --quiet -h --help --version'
		case $previous in
		-F | --format) takes=word values='table md json' ;;
		--threshold) takes=word ;;
		--alpha) takes=word ;;
		--ignore) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-X | --converter-option) takes=word ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldlist)
		options='-f --function -n --top --source -F --format -u --unit --no-diff --strict -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		-f | --function) takes=word ;;
		-n | --top) takes=word ;;
		--source) takes=path ;;
		-F | --format) takes=word values='table grep' ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldmap)
		options='-m --maps -a --auto --root --path --short-names --name -g --by -d --diff --swap --strict -S --buffer-size -T --temporary-directory --no-header -H --header -X --converter-option --app -o --output -q --quiet -h --help --version'
		case $previous in
		-m | --maps) takes=path ;;
		--root) takes=path ;;
		--path) takes=word ;;
		--name) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		-S | --buffer-size) takes=word ;;
		-T | --temporary-directory) takes=path ;;
		-X | --converter-option) takes=word ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldmd)
		options='--title -n --rows --max-bytes --full --link -b --bucket --buckets -g --by -u --unit -d --diff --swap --no-diff --base --threshold --alpha --exact --ignore --strict -X --converter-option --app -o --output -q --quiet -h --help --version'
		case $previous in
		--title) takes=word ;;
		-n | --rows) takes=word ;;
		--max-bytes) takes=word ;;
		--link) takes=word ;;
		-b | --bucket) takes=word ;;
		--buckets) takes=path ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		-u | --unit) takes=word values='ns us ms s bytes samples count' ;;
		--base) takes=path ;;
		--threshold) takes=word ;;
		--alpha) takes=word ;;
		--ignore) takes=word ;;
		-X | --converter-option) takes=word ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldrun)
		options='--with -n --runs --base --new --together --warmup --append --dry-run -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		--with) takes=word values='node bun deno python java perf' ;;
		-n | --runs) takes=word ;;
		--base) takes=path ;;
		--new) takes=path ;;
		--warmup) takes=word ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	foldsort)
		options='-m --merge -c --check -C --mean --count-first -d --diff --swap --strict -S --buffer-size -T --temporary-directory --no-header -H --header -X --converter-option -o --output -q --quiet -h --help --version'
		case $previous in
		-S | --buffer-size) takes=word ;;
		-T | --temporary-directory) takes=path ;;
		-X | --converter-option) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	gecko2folded)
		options='-w --weight --js --native --addresses --symbols --categories --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-w | --weight) takes=word values='samples time cpu js-alloc native-alloc' ;;
		--addresses) takes=word values='keep drop' ;;
		--symbols) takes=path ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	jfr2folded)
		options='-e --event --class --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-e | --event) takes=word values='cpu alloc lock wall native live malloc native-lock' ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	perf2folded)
		options='-e --event -w --weight --addresses --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-e | --event) takes=word ;;
		-w | --weight) takes=word values='period samples' ;;
		--addresses) takes=word values='keep drop' ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	pprof2folded)
		options='-w --weight --label --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-w | --weight) takes=word ;;
		--label) takes=word ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	sample2folded)
		options='--addresses --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		--addresses) takes=word values='keep drop' ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	speedscope2folded)
		options='--lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	stackprof2folded)
		options='-w --weight --lines --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-w | --weight) takes=word values='samples time' ;;
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	trace2folded)
		options='--no-detail --idle --by-thread --ids -t --thread -l --list --from --to --slice --strict -g --by --app -H --header -o --output -q --quiet -h --help --version'
		case $previous in
		-t | --thread) takes=word ;;
		--from) takes=word ;;
		--to) takes=word ;;
		--slice) takes=word ;;
		-g | --by) takes=word values='frame function symbol name file package owner' ;;
		--app) takes=word ;;
		-o | --output) takes=path ;;
		esac
		;;
	esac
	COMPREPLY=()
	if [ "$takes" = operand ] && [[ $current == -* ]]; then
		values=$options
	elif [ "$takes" != word ]; then
		compopt -o default 2>/dev/null
	fi
	local word
	for word in $values; do
		[[ $word != "$current"* ]] || COMPREPLY+=("$word")
	done
}
complete -F _foldtools bpftrace2folded cpuprof2folded dtrace2folded foldagg folddiff folded2gecko folded2pprof folded2speedscope folded2svg foldfilter foldgate foldlist foldmap foldmd foldrun foldsort gecko2folded jfr2folded perf2folded pprof2folded sample2folded speedscope2folded stackprof2folded trace2folded
