grammar Precedence;

start : expr EOF ;

expr
  : expr ('*' | '/') expr
  | expr ('+' | '-') expr
  | '(' expr ')'
  | NUMBER
  ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
