# Completion for engine-run.
_engine_run() {
  local word=${COMP_WORDS[COMP_CWORD]} choices='' options
  case ${COMP_WORDS[1]} in
    new) options='--template' ;;
    edit) options='--renderer --threads --save-dir' ;;
    check) options='--json' ;;
    test) options='--renderer --threads --record' ;;
    pack) options='--target -o' ;;
    render) options='--renderer -o' ;;
    api) options='--format -o' ;;
    *) options='--scene --seed --headless --ticks --uncapped --record --replay --no-verify --screenshot --dump --stats --profile --trace
         --audio-out --renderer --threads --save-dir --help --version' ;;
  esac
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --template) choices='empty platformer topdown' ;;
    --target) choices='linux windows web' ;;
    --format) choices='lua schema markdown' ;;
    --renderer) choices='gl cpu' ;;
    *) [[ $word != -* ]] || choices=$options ;;
  esac
  # With no reply, bash completes a file's name.
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W 'new edit check test pack render api' -d -- "$word")
  fi
}
complete -o default -o filenames -F _engine_run engine-run
