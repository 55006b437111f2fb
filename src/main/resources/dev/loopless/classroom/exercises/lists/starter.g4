grammar Lists;

// This reads a list of exactly one number.
list : '[' NUMBER ']' EOF ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
