grammar Precedence;

start : expr EOF ;

// This accepts the right texts, but look at its tree for 1 * 2 + 3.
expr : operand (('+' | '-' | '*' | '/') expr)? ;

operand : NUMBER | '(' expr ')' ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
