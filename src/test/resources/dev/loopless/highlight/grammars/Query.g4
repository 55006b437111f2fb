// SQL-like: case-insensitive, with Unicode names, a keyword of two words and multi-line tokens.
lexer grammar Query;

options { caseInsensitive = true; }

SELECT : 'select' ;
FROM : 'from' ;
WHERE : 'where' ;
IN : 'in' ;
INSERT : 'insert' ;
INT : 'int' ;
INTO : 'into' ;
OR : 'or' ;
ORDER_BY : 'order' [ \t]+ 'by' ;
COMMENT : 'comment' ;
NULL : 'null' ;
EXACT options { caseInsensitive = false; } : 'Exact' ;

LESS : '<' ;
DIFFERENT : '<>' | '!=' ;
AT_MOST : '<=' ;
EQUAL : '=' ;
MINUS : '-' ;
STAR : '*' ;
SLASH : '/' ;
JOIN : '||' ;
DOT : '.' ;
COMMA : ',' ;
SEMICOLON : ';' ;
OPEN : '(' ;
CLOSE : ')' ;

NAME : [\p{L}_] [\p{L}\p{Nd}_$]* ;
QUOTED_NAME : '"' (~["\n] | '""')+ '"' ;
PARAMETER : [:@] NAME ;
BLOB : 'x\'' [0-9a-f]* '\'' ;
TEXT : '\'' (~'\'' | '\'\'')* '\'' ;
WHOLE : [0-9]+ ;
FRACTION : ([0-9]+ '.' [0-9]* | '.' [0-9]+) ('e' [+\-]? [0-9]+)? ;

NOTE : '--' ~[\r\n]* ('\r'? '\n' | EOF) -> channel(HIDDEN) ;
HINT : '/*+' .*? '*/' ;
BLOCK_COMMENT : '/*' .*? '*/' -> channel(HIDDEN) ;
SPACE : [ \t\r\n] -> channel(HIDDEN) ;
OTHER : . ;
