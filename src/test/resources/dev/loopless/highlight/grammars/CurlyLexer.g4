// C-like: nested comments, interpolated strings, `more`, counted brackets and chains of modes.
lexer grammar CurlyLexer;

IF : 'if' ;
ELSE : 'else' ;
RETURN : 'return' ;
STRING_TYPE : 'string' ;

LBRACE : '{' -> pushMode(DEFAULT_MODE) ;
RBRACE : '}' -> popMode ;
LPAREN : '(' ;
RPAREN : ')' ;
SEMI : ';' ;
ASSIGN : '=' ;
EQUAL : '==' ;
PLUS : '+' ;
INCREMENT : '++' ;
SLASH : '/' ;
SHIFT_ASSIGN : '>>=' ;
GREATER : '>' ;
DOT : '.' ;
ELLIPSIS : '...' ;

ID : [a-zA-Z_] [a-zA-Z0-9_]* ;
INTEGER : [0-9]+ | '0x' [0-9a-f]+ ;
REAL : [0-9]+ '.' [0-9]+ ;
CHARACTER : '\'' (~['\\\n] | '\\' ~'\n') '\'' ;
LONG_STRING : '[' LEVEL ']' ;
fragment LEVEL : '=' LEVEL '=' | '[' .*? ']' ;

QUOTE : '"' -> pushMode(INTERPOLATED) ;
BACKTICK : '`' -> more, mode(RAW) ;
HASH : '#' -> pushMode(COMMAND) ;

BLOCK_COMMENT : '/*' (BLOCK_COMMENT | .)*? '*/' -> skip ;
LINE_COMMENT : '//' ~'\n'* -> skip ;
WS : [ \t\r\n]+ -> skip ;

mode INTERPOLATED;
UNQUOTE : '"' -> popMode ;
HOLE : '${' -> pushMode(DEFAULT_MODE) ;
ESCAPED : '\\' . ;
TEXT : ~["\\$]+ | '$' ;

mode RAW;
RAW_STRING : '`' -> mode(DEFAULT_MODE) ;
RAW_CHARACTER : . -> more ;

mode COMMAND;
DEFINE : 'define' -> mode(BODY) ;
WORD : [a-z]+ -> type(ID) ;
GAP : [ \t]+ -> skip ;
COMMAND_END : [\r\n]+ -> popMode ;

mode BODY;
BODY_TEXT : (~[\\\n] | '\\' .)+ ;
BODY_END : '\n' -> popMode ;
