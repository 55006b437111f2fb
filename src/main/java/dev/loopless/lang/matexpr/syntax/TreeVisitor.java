package dev.loopless.lang.matexpr.syntax;

/**
 * One method for each kind of {@link Tree}, so that a new kind stops the build at every pass that
 * lacks it.
 *
 * @param <C> what a pass hands down, such as the scope around a node
 */
public interface TreeVisitor<R, C> {
  R visitLiteral(Tree.Literal node, C context);

  R visitText(Tree.Text node, C context);

  R visitSymbol(Tree.Symbol node, C context);

  R visitEdge(Tree.Edge node, C context);

  R visitName(Tree.Name node, C context);

  R visitBroken(Tree.Broken node, C context);

  R visitChain(Tree.Chain node, C context);

  R visitIf(Tree.If node, C context);

  R visitCall(Tree.Call node, C context);

  R visitOperator(Tree.Operator node, C context);

  R visitSplat(Tree.Splat node, C context);

  R visitIndex(Tree.Index node, C context);

  R visitField(Tree.Field node, C context);

  R visitInstance(Tree.Instance node, C context);

  R visitAnnotated(Tree.Annotated node, C context);

  R visitTuple(Tree.Tuple node, C context);

  R visitListing(Tree.Listing node, C context);

  R visitRows(Tree.Rows node, C context);

  R visitTypedArray(Tree.TypedArray node, C context);

  R visitGenerator(Tree.Generator node, C context);

  R visitFor(Tree.For node, C context);

  R visitWhile(Tree.While node, C context);

  R visitJump(Tree.Jump node, C context);

  R visitLet(Tree.Let node, C context);

  R visitBlock(Tree.Block node, C context);

  R visitAssign(Tree.Assign node, C context);

  R visitModified(Tree.Modified node, C context);

  R visitReturn(Tree.Return node, C context);

  R visitAssert(Tree.Assert node, C context);

  R visitUsing(Tree.Using node, C context);

  R visitInclude(Tree.Include node, C context);

  R visitDeclare(Tree.Declare node, C context);

  R visitFunction(Tree.Function node, C context);

  R visitMethod(Tree.Method node, C context);

  R visitTypeDefinition(Tree.TypeDefinition node, C context);
}
