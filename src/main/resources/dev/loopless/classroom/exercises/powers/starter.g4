grammar Powers;

start : sum EOF ;

sum : sum ('+' | '-') product | product ;

product : product '*' operand | operand ;

operand : NUMBER | '(' sum ')' ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
