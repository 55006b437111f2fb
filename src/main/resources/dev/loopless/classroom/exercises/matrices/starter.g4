grammar Matrices;

start : matrix EOF ;

matrix : '[' entry* ']' ;

entry : NUMBER ;

NUMBER : [0-9]+ ;
SPACE : ' '+ -> skip ;
