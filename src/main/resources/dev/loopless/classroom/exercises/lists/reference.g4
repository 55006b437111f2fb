grammar Lists;

list : '[' (NUMBER (',' NUMBER)*)? ']' EOF ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
