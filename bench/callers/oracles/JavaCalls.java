import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.tools.ToolProvider;

/** Prints the public methods and the calls of the files named on standard input. */
public class JavaCalls extends TreePathScanner<Void, Void> {
  private static final PrintStream OUT = new PrintStream(System.out, false, UTF_8);

  private final Trees trees;
  private final CompilationUnitTree unit;
  private final String source;
  private final Set<String> listed = new HashSet<>();

  JavaCalls(Trees trees, CompilationUnitTree unit) throws IOException {
    this.trees = trees;
    this.unit = unit;
    this.source = unit.getSourceFile().getCharContent(true).toString();
  }

  public static void main(String[] args) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, UTF_8);
    var names = new String(System.in.readAllBytes(), UTF_8).lines().toList();
    // Without the last option, one missing import stops javac before it binds any call.
    var options = List.of("-proc:none", "--should-stop=ifError=FLOW");
    var files = manager.getJavaFileObjectsFromStrings(names);
    var task = (JavacTask) compiler.getTask(null, manager, error -> {}, options, null, files);
    var units = task.parse();
    task.analyze();
    for (var unit : units) {
      var scanner = new JavaCalls(Trees.instance(task), unit);
      scanner.emit("file", 0, "", "");
      scanner.scan(unit, null);
    }
    OUT.flush();
  }

  @Override
  public Void visitMethod(MethodTree node, Void unused) {
    boolean written = node.getBody() != null && node.getReturnType() != null && end(node) >= 0;
    if (written
        && trees.getElement(getCurrentPath()) instanceof ExecutableElement method
        && method.getModifiers().contains(Modifier.PUBLIC)
        && method.getEnclosingElement().getEnclosingElement() instanceof PackageElement
        && listed.add(key(method))) {
      Matcher name = Pattern.compile(Pattern.quote(node.getName().toString()) + "\\s*\\(").matcher(source);
      int from = (int) trees.getSourcePositions().getStartPosition(unit, node.getReturnType());
      emit("method", name.find(from) ? name.start() : from, node.getName(), key(method));
    }
    return super.visitMethod(node, unused);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree node, Void unused) {
    var callee = node.getMethodSelect();
    var name = callee instanceof MemberSelectTree select ? select.getIdentifier() : callee.toString();
    if (end(callee) >= 0) {
      var target = trees.getElement(new TreePath(getCurrentPath(), callee));
      if (target instanceof ExecutableElement method) emit("call", end(callee) - 1, name, key(method));
      else emit("unresolved", end(callee) - 1, name, "");
    }
    return super.visitMethodInvocation(node, unused);
  }

  /** Negative for code that javac made up. */
  private long end(Tree node) {
    return trees.getSourcePositions().getEndPosition(unit, node);
  }

  /** Overloads share a key. */
  private static String key(ExecutableElement method) {
    return method.getEnclosingElement() + "#" + method.getSimpleName();
  }

  private void emit(String what, long position, CharSequence name, String key) {
    OUT.printf(
        "{\"what\":\"%s\",\"file\":%s,\"line\":%d,\"name\":%s,\"key\":%s}\n",
        what,
        quote(unit.getSourceFile().getName()),
        unit.getLineMap().getLineNumber(position),
        quote(name),
        quote(key));
  }

  private static String quote(CharSequence text) {
    return '"' + text.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
