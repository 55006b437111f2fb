grammar Let;

program : expr EOF ;

expr
  : expr '+' expr
  | NUMBER
  ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
