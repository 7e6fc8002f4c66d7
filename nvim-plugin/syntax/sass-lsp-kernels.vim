syntax match sassLspChip /^\(sm_\|gfx\)\S*$/
syntax match sassLspColumns /\%1l^registers .*/
syntax match sassLspSizes /^[ 0-9]\{27}/
highlight default link sassLspChip Title
highlight default link sassLspColumns Comment
highlight default link sassLspSizes Number

let b:current_syntax = 'sass-lsp-kernels'
