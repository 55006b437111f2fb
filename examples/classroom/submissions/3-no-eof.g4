grammar Logic;

or : and ('|' and)* ;
and : atom ('&' atom)* ;
atom : 'p' | 'q' | '(' or ')' ;

SPACE : ' '+ -> skip ;
