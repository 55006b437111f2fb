grammar Logic;

start : or EOF ;
or : and ('|' and)* ;
and : atom ('&' atmo)* ;
atom : 'p' | 'q' | '(' or ')' ;

SPACE : ' '+ -> skip ;
