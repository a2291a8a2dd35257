func.func @f(%c: i1) -> index {
  cf.cond_br %c, ^second, ^other
^third:
  scf.execute_region {
    %0 = index.add %late, %late
    scf.yield
  ^unreachable:
    %1 = index.add %aside, %aside
    scf.yield
  }
  return %late : index
^second:
  %late = index.sizeof
  cf.br ^third
^other:
  %aside = index.sizeof
  "toy.graph"() ({
    "toy.use"(%2) : (index) -> ()
    %2 = index.sizeof
  }) : () -> ()
  return %aside : index
^unreachable:
  %3 = index.add %3, %late
  return %3 : index
}
