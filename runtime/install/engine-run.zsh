#compdef engine-run
local -a drawing=('--renderer:renderer:(gl cpu)') threads=('--threads:number:') output=('-o:output:_files')
local game='2:game:_files'
case $words[2] in
  new) _arguments '1:command:' '2:folder:_files -/' '--template:template:(empty platformer topdown)' ;;
  edit) _arguments '1:command:' $game '3:scene:' $drawing $threads '--save-dir:folder:_files -/' ;;
  check) _arguments '1:command:' $game '--json' ;;
  test) _arguments '1:command:' $game '3:filter:' $drawing $threads '--record:file:_files' ;;
  pack) _arguments '1:command:' $game '--target:target:(linux windows web)' $output ;;
  render) _arguments '1:command:' '2:file:_files' $drawing $output ;;
  api) _arguments '1:command:' $game '--format:format:(lua schema markdown)' $output ;;
  *) _arguments '1: :_alternative "commands:command:(new edit check test pack render api)" "games:game:_files"' \
       '--scene:scene:' '--seed:number:' '--headless' '--ticks:number:' '--uncapped' '--no-verify' '--record:file:_files' '--replay:file:_files' \
       '--screenshot:file:_files' '--dump:file:_files' '--stats:file:_files' '--profile' '--trace:file:_files' \
       '--audio-out:file:_files' $drawing $threads '--save-dir:folder:_files -/' '--help' '--version' ;;
esac
