// Assembler-like: a line end changes the mode, so that a word at the start of a line is a label.
lexer grammar Lines;

MOVE : 'mov' ;
REGISTER : 'r' [0-7] ;
SYMBOL : [a-z] [a-z0-9]* ;
NUMBER : '#' [0-9]+ ;
COMMENT : ';' ~[\n]* -> channel(HIDDEN) ;
SPACE : [ \t]+ -> skip ;
NEWLINE : '\n' -> pushMode(MARGIN) ;

mode MARGIN;
LABEL : [a-z]+ ':'? -> popMode ;
INDENT : [ \t]+ -> skip, popMode ;
EMPTY_LINE : '\n' -> type(NEWLINE) ;
