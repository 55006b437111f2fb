// XML-like: free text by default, a cycle of modes, an empty match and a rule nested in a fragment.
lexer grammar Markup;

COMMENT : '<!--' .*? '-->' ;
ENTITY : '&' WORD ';' ;
OPEN : '<' '/'? -> mode(HEAD) ;
SCRIPT : '@' BRACES -> channel(HIDDEN) ;
TEXT : ~[<&@]+ ;

fragment WORD : [a-z]+ ;
fragment BRACES : '{' (BRACES | '"' ~["\n]* '"' | ~[{}"])* '}' ;

mode HEAD;
TAG_NAME : WORD -> mode(ATTRIBUTES) ;

mode ATTRIBUTES;
CLOSE : '/'? '>' -> mode(DEFAULT_MODE) ;
NAME : WORD ;
EQUALS : '=' -> pushMode(VALUE) ;
SPACE : [ \t\r\n] -> skip ;

mode VALUE;
STRING : '"' ~["]* '"' -> popMode ;
NUMBER : [0-9]+ -> popMode ;
NO_VALUE : -> skip, popMode ;
