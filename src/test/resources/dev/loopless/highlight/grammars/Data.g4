// JSON-like: a combined grammar whose punctuation and constants are literals in parser rules.
grammar Data;

value : STRING | NUMBER | object | array | 'true' | 'false' | 'null' ;
object : '{' (pair (',' pair)*)? '}' ;
pair : STRING ':' value ;
array : '[' (value (',' value)*)? ']' ;

STRING : '"' (ESCAPE | ~["\\\u0000-\u001F])* '"' ;
NUMBER : '-'? WHOLE ('.' [0-9]+)? ([eE] [+\-]? [0-9]+)? ;
BLANK : [ \t\r\n]+ -> skip ;

fragment ESCAPE : '\\' (["\\/bfnrt] | 'u' HEX HEX HEX HEX) ;
fragment HEX : [0-9a-fA-F] ;
fragment WHOLE : '0' | [1-9] [0-9]* ;
