# Completion for engine-run.
set -l commands new edit check test pack render api
set -l playing "not __fish_seen_subcommand_from $commands"
complete -c engine-run -n __fish_use_subcommand -a "$commands"
complete -c engine-run -n '__fish_seen_subcommand_from new' -l template -x -a 'empty platformer topdown'
complete -c engine-run -n '__fish_seen_subcommand_from check' -l json
complete -c engine-run -n '__fish_seen_subcommand_from pack' -l target -x -a 'linux windows web'
complete -c engine-run -n '__fish_seen_subcommand_from api' -l format -x -a 'lua schema markdown'
complete -c engine-run -n '__fish_seen_subcommand_from pack render api' -s o -r
complete -c engine-run -n 'not __fish_seen_subcommand_from new check pack api' -l renderer -x -a 'gl cpu'
complete -c engine-run -n "$playing" -l headless -l uncapped -l no-verify -l profile -l help -l version
complete -c engine-run -n "$playing" -l seed -l ticks -l threads -x
complete -c engine-run -n "$playing" -l scene -l record -l replay -l screenshot -l dump -l stats -l trace -l audio-out -l save-dir -r
