grammar Numbers;

number : NUMBER EOF ;

NUMBER : DIGIT+ ;

// A fragment is a piece that tokens share. It is not a token itself.
fragment DIGIT : [0-9] ;
